package dev.breakwater.config;

/** Prices are per million tokens, and NaN where unknown. */
public record Model(double inputPrice, double outputPrice, double weight) {}
