/** Writes a report's files. */
package dev.servelens.internal.render.report;
