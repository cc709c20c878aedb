/** Reads what servelens itself stored. */
package dev.servelens.internal.read.stored;
