/**
 * Charts as SVG and PNG. JFreeChart draws the data. Text is measured and set from the shipped font
 * and never passes through AWT, so charts come out alike everywhere and need no system font.
 */
package dev.servelens.internal.render.chart;
