/** The report: the parts of every analysis, in one document that leads with the answer. */
package dev.servelens.internal.present.report;
