/** The candidate models. Each predicts the logarithm of a measure from a point's settings. */
package dev.servelens.internal.fit.model;
