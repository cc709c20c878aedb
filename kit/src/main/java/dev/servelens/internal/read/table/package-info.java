/** Tables as people save them: delimited text, workbooks, and the numbers and times in cells. */
package dev.servelens.internal.read.table;
