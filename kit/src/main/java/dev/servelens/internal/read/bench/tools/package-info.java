/** What each benchmark tool writes or prints, mapped by what its fields mean. */
package dev.servelens.internal.read.bench.tools;
