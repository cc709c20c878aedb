/** What changed between a baseline and a candidate, and whether it is real. */
package dev.servelens.internal.compare;
