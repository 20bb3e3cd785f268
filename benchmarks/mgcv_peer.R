# Usage: Rscript mgcv_peer.R DATA.csv FORMULA OUT.csv
# Fits with mgcv by REML, and writes the CPU seconds and the results as rows of name and value.
suppressMessages(library(mgcv))
arguments <- commandArgs(trailingOnly = TRUE)
d <- read.csv(arguments[1], stringsAsFactors = TRUE)
invisible(summary(gam(change ~ s(word, bs = "re"), data = d, method = "REML")))  # loads the code
time <- system.time({
  model <- gam(as.formula(arguments[2]), data = d, method = "REML")
  tables <- summary(model)
})
results <- list(
  seconds = time[["user.self"]] + time[["sys.self"]],
  fitted = fitted(model),
  estimate = tables$p.table[, 1],
  se = tables$p.table[, 2],
  edf = tables$s.table[, 1],
  p = c(tables$p.table[, 4], tables$s.table[, 4])
)
write.csv(stack(lapply(results, unname)), arguments[3], row.names = FALSE)
