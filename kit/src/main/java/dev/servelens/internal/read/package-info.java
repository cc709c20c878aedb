/** Bytes to records. Readers are chosen by content and keep no state between files. */
package dev.servelens.internal.read;
