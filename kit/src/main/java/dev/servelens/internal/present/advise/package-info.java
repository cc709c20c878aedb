/** Advice as sentences, a table and command lines. */
package dev.servelens.internal.present.advise;
