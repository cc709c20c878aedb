/** Immutable figures, runs, starts and findings, each with its origin. */
package dev.servelens.internal.record;
