/** What changed since the last progress update, and whether that is progress. */
package dev.servelens.internal.judge.progress;
