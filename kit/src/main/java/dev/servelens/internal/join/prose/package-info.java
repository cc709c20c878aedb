/** Checks worklogs against the study's other files, and counts a run that both tell of once. */
package dev.servelens.internal.join.prose;
