/** What benchmark tools print, wherever it was saved or pasted. */
package dev.servelens.internal.read.bench.console;
