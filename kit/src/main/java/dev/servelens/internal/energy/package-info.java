/** Joules and cost per token, and whether the GPU samples support them. */
package dev.servelens.internal.energy;
