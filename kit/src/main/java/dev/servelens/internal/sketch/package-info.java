/** The grammar of charts: panels, and the marks and guides in them. Every plot is built here. */
package dev.servelens.internal.sketch;
