/** What the readers of benchmark results share: making runs from the values in a file. */
package dev.servelens.internal.read.bench.run;
