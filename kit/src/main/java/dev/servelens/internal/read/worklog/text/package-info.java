/** A worklog's layout: headings, lists, tables and sentences, each as a stretch of the file. */
package dev.servelens.internal.read.worklog.text;
