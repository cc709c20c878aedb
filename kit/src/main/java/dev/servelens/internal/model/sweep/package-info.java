/** A study's runs as a designed experiment: distinct settings, and the factors that vary. */
package dev.servelens.internal.model.sweep;
