/**
 * Documents as text, CSV, JSON, HTML, Markdown, workbooks and charts: the only place that
 * translates.
 */
package dev.servelens.internal.render;
