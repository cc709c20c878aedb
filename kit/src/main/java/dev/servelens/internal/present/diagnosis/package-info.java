/** Failures and their causes as tables and documents. */
package dev.servelens.internal.present.diagnosis;
