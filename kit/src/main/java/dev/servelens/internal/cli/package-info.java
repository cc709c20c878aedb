/** The command line: parse, call, print. */
package dev.servelens.internal.cli;
