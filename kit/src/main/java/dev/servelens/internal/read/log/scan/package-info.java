/**
 * Finds the few lines of a large text that hold one of many literals, without decoding the rest.
 */
package dev.servelens.internal.read.log.scan;
