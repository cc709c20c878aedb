/** Sets up Jupyter with the Java kernel, and opens or executes notebooks in it. */
package dev.servelens.internal.cli.jupyter;
