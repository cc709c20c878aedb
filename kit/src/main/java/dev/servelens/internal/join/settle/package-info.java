/** Settles each run's settings from all that speak of them, and reports where they disagree. */
package dev.servelens.internal.join.settle;
