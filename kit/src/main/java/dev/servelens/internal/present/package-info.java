/** Datasets and the results of analyses as tables, charts and documents, in no language. */
package dev.servelens.internal.present;
