/**
 * The servelens API. Start with {@link dev.servelens.Servelens#read(String...)}; every other
 * package is internal and may change.
 */
package dev.servelens;
