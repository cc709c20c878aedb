/** Fits as sentences, tables and charts. */
package dev.servelens.internal.present.fit;
