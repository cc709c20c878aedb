/** Counts a run once, however many files store or restate it. */
package dev.servelens.internal.join.copies;
