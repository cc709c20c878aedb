/** Benchmarks, and the invented inputs that they run on. */
package dev.servelens.bench;
