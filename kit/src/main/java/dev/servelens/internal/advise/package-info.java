/** The best settings within limits, the runs worth making next, and the commands that make them. */
package dev.servelens.internal.advise;
