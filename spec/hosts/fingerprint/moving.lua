-- A part of spec.hosts.fingerprint.
return function(_, _) end
