// Double-precision trigonometry made of exactly rounded operations alone, so that no libm can change a bit.
#ifndef KNTI_TRIG_H
#define KNTI_TRIG_H

#define KNTI_PI 3.14159265358979323846

typedef struct knti_sincos {
    double sin, cos;
} knti_sincos;

// Beyond a million radians, the angle is first rounded to a float.
knti_sincos knti_sincos_of(double angle);

double knti_atan2(double y, double x);

#endif
