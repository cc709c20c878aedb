/** Intervals, noise estimates and tests. They take numbers and know nothing of runs. */
package dev.servelens.internal.stats;
