/** From a path to lines of text: walking, unpacking and decoding, within stated limits. */
package dev.servelens.internal.source;
