/** A user's own plot: the columns that it names, as the marks of a chart. */
package dev.servelens.internal.plot;
