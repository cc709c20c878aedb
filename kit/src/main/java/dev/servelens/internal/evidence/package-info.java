/**
 * Cells of configuration, workload and load: the one place that groups, averages, contrasts and
 * ranks runs.
 */
package dev.servelens.internal.evidence;
