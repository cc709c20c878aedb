/** GPU readings, energy and cost as tables, charts and a part of the report. */
package dev.servelens.internal.present.energy;
