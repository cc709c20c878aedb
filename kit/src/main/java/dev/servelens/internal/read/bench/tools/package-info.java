/** The records that each benchmark tool writes, mapped by what their fields mean. */
package dev.servelens.internal.read.bench.tools;
