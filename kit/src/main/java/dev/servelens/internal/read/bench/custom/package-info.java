/** Tables that people lay out themselves, read by their column names and checked by identities. */
package dev.servelens.internal.read.bench.custom;
