/** A study as a researcher reshapes it: selected, derived from, joined, grouped and pivoted. */
package dev.servelens.internal.shape;
