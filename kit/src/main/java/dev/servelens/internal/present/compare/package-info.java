/** Comparisons as tables, charts and documents. */
package dev.servelens.internal.present.compare;
