/** The vocabulary and the immutable records that every other package speaks in. */
package dev.servelens.internal.core;
