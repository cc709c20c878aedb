/** Benchmark results: finds their records, and makes runs of the values in them. */
package dev.servelens.internal.read.bench;
