/** The report: its opening, its sections, and what makes it fit to share. */
package dev.servelens.internal.report;
