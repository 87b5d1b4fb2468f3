-- Cases for spec.hosts.features.
return function(_) end
