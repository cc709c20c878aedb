/** Rows, chart specifications and documents, in no language and with no library type. */
package dev.servelens.internal.doc;
