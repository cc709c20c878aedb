/** What the failures of a sweep have in common, and what sets them apart from the survivors. */
package dev.servelens.internal.judge.diagnosis;
