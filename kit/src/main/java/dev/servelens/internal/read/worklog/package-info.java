/** Worklogs: the figures, runs, starts and timeline that an author wrote in prose. */
package dev.servelens.internal.read.worklog;
