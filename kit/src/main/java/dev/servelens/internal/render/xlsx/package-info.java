/** A document as an Excel workbook. */
package dev.servelens.internal.render.xlsx;
