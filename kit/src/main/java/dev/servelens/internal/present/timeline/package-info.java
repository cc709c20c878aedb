/** The worklogs' entries as a table and as a section of the report. */
package dev.servelens.internal.present.timeline;
