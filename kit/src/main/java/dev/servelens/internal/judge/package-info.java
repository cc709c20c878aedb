/** Verdicts on a study: targets, scores and validity. Its subpackages hold one analysis each. */
package dev.servelens.internal.judge;
