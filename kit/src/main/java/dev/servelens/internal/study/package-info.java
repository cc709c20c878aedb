/**
 * The records of many files as one {@link Dataset}: links, duplicates, settings and the study file.
 */
package dev.servelens.internal.study;
