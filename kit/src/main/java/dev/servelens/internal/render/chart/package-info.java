/** Charts, which JFreeChart lays out and draws in the shipped font, as SVG and PNG. */
package dev.servelens.internal.render.chart;
