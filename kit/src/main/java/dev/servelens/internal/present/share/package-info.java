/** Makes a document fit to leave the machine that it was made on. */
package dev.servelens.internal.present.share;
