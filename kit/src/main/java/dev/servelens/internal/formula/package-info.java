/** A user's own model: a formula over runs or a table's rows, fitted by Smile. */
package dev.servelens.internal.formula;
