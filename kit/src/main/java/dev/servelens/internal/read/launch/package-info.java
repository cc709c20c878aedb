/** What was launched, and on what: serving recipes, saved commands and environment dumps. */
package dev.servelens.internal.read.launch;
