/** Scorecards, load limits and the Pareto front as tables, charts and documents. */
package dev.servelens.internal.present.check;
